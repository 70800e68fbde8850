perigee_module(core PRIVATE PkgConfig::utf8proc)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS PERIGEE_VERSION="${PROJECT_VERSION}")

perigee_module(world PUBLIC common_core)
perigee_module(pilot PUBLIC common_world)
