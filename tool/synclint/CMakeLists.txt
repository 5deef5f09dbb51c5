add_executable(synclint Main.cpp)
target_link_libraries(synclint PRIVATE synclintDriver synclintStaticClang)
# The cache tells builds apart by this.
target_link_options(synclint PRIVATE LINKER:--build-id=sha1)
