# What `cmake --install` copies, and the two Debian packages that CPack makes of it.
include(GNUInstallDirs)

install(TARGETS ironwake-server COMPONENT server)
install(FILES deploy/ironwake-server.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES deploy/config/server.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/ironwake-server COMPONENT server)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ironwake-server RENAME copyright COMPONENT server)

# Only the package writes to /etc, since it alone knows not to overwrite an operator's changes.
install(FILES deploy/config/server.toml DESTINATION /etc/ironwake COMPONENT settings EXCLUDE_FROM_ALL)
install(FILES deploy/debian/default DESTINATION /etc/default RENAME ironwake-server
        PERMISSIONS OWNER_READ OWNER_WRITE COMPONENT settings EXCLUDE_FROM_ALL)

if(IRONWAKE_CLIENT)
  install(TARGETS ironwake COMPONENT client)
  install(FILES deploy/desktop/ironwake.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES deploy/desktop/ironwake.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          COMPONENT client)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ironwake RENAME copyright COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Ironwake authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_SERVER_GROUP service)
set(CPACK_COMPONENT_SETTINGS_GROUP service)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D multiplayer naval battle game")

set(CPACK_DEBIAN_SERVICE_PACKAGE_NAME ironwake-server)
set(CPACK_DEBIAN_SERVICE_DESCRIPTION "The server and its tools. It needs no display, and one UDP port.")
foreach(file IN ITEMS conffiles postinst prerm)
  list(APPEND CPACK_DEBIAN_SERVICE_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/deploy/debian/${file})
endforeach()

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME ironwake)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: command three ships, with bots in every empty seat. It needs no GPU.")
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")

include(CPack)
