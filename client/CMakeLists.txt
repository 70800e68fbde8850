# The client's modules and programs.

if(PERIGEE_WINDOW)
  find_package(Freetype REQUIRED)
  add_subdirectory(assets)
  perigee_module(view PUBLIC client_assets common_world sfml-graphics PRIVATE Freetype::Freetype)

  pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
  perigee_module(audio PUBLIC common_world PRIVATE sfml-audio PkgConfig::openal Threads::Threads)
  target_sources(client_audio PRIVATE ../common/io/sound_system.cpp)
endif()
