add_subdirectory(synclint)
add_subdirectory(synclint-tidy)
add_subdirectory(synclint-clangd)
