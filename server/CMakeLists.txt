add_subdirectory(nav)
