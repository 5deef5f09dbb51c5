configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# The property test compiles this itself. The target is for the linters.
add_library(synclintSimulator OBJECT EXCLUDE_FROM_ALL property/simulator/Simulator.cpp)
