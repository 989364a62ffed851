# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS inkpond)
install(PROGRAMS ${here}/backup TYPE BIN RENAME inkpond-backup)
install(FILES ${here}/inkpond.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/inkpond.service DESTINATION lib/systemd/system)
install(FILES ${here}/inkpond.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/client-web/icon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        RENAME inkpond.svg)
install(FILES ${here}/nginx.conf ${here}/Caddyfile ${here}/haproxy.cfg DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The inkpond maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "shared canvas of wet ink and waves")
set(CPACK_PACKAGE_DESCRIPTION "One server simulates, and a class paints together in web browsers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "sqlite3, libegl1, libopengl0, libgl1-mesa-dri, xdg-utils") # for backups, a GPU and the launcher
include(CPack)
