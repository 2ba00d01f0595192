find_package(SFML 2.5 REQUIRED COMPONENTS window audio)
find_package(glm REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_subdirectory(render)
