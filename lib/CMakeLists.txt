# Each folder uses only those above it.
add_subdirectory(IR)
add_subdirectory(Fix)
add_subdirectory(Checks)
add_subdirectory(Config)
add_subdirectory(Report)
add_subdirectory(Frontend)
add_subdirectory(Frontend/Embedded)
add_subdirectory(Driver)
