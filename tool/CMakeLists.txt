add_subdirectory(synclint)
