add_executable(dense_baseline dense.c)
pkg_check_modules(baseline_epoxy REQUIRED IMPORTED_TARGET epoxy)
target_link_libraries(dense_baseline PRIVATE PkgConfig::baseline_epoxy)
