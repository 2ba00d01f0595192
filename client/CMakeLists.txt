find_package(SFML 2.5 REQUIRED COMPONENTS window audio)
find_package(glm REQUIRED)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11 xrandr xkbcommon)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.24)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

ironwake_module(client_match match PUBLIC protocol glm::glm)
ironwake_module(input input PUBLIC client_match PRIVATE PkgConfig::utf8proc)

# The headers in platform/ are the seam, and the one folder named here implements them.
ironwake_module(platform platform/desktop
  PUBLIC files PkgConfig::epoxy
  PRIVATE input sfml-window sfml-audio PkgConfig::x11 PkgConfig::sdl2)
set_target_properties(platform PROPERTIES IRONWAKE_FOLDER client/platform)

ironwake_module(render render PUBLIC client_match platform PRIVATE PkgConfig::assimp PkgConfig::stb spdlog::spdlog)
file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*.glsl)
ironwake_embed(render ironwake::client shader_files ${CMAKE_CURRENT_SOURCE_DIR}/render/shaders ${shaders})
ironwake_module(audio audio PUBLIC client_match platform)
ironwake_module(online online PUBLIC transport platform PRIVATE tomlplusplus::tomlplusplus)
ironwake_module(playback replay PUBLIC client_match replay PRIVATE platform)
ironwake_module(ui ui PUBLIC audio input online playback PRIVATE PkgConfig::imgui)
ironwake_module(editor editor PUBLIC ui PRIVATE PkgConfig::imgui)
ironwake_module(app app
  PUBLIC ui audio platform
  PRIVATE editor render in_process net CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# The fonts travel inside the program, and their licences with them.
set(font_files "")
foreach(name IN ITEMS Inter-Medium.otf Inter-SemiBold.otf Inter-Bold.otf InterDisplay-ExtraBold.otf
                      fontawesome-webfont.ttf)
  find_file(IRONWAKE_FONT_${name} ${name} REQUIRED PATHS /usr/share/fonts
            PATH_SUFFIXES opentype/inter truetype/font-awesome)
  list(APPEND font_files ${IRONWAKE_FONT_${name}})
endforeach()
foreach(package IN ITEMS fonts-inter fonts-font-awesome)
  find_file(IRONWAKE_LICENCE_${package} ${package}/copyright PATHS /usr/share/doc)
  if(IRONWAKE_LICENCE_${package})
    configure_file(${IRONWAKE_LICENCE_${package}} ${package}.copyright COPYONLY)
    list(APPEND font_files ${CMAKE_CURRENT_BINARY_DIR}/${package}.copyright)
  endif()
endforeach()
ironwake_embed(ui ironwake::client font_files ${CMAKE_CURRENT_BINARY_DIR} ${font_files})

add_executable(ironwake main.cpp)
target_link_libraries(ironwake PRIVATE app)
add_dependencies(programs ironwake)
