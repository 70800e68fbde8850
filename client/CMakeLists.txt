# The client's modules and programs.

if(PERIGEE_WINDOW)
  find_package(Freetype REQUIRED)
  add_subdirectory(assets)
  perigee_module(view PUBLIC client_assets common_world sfml-graphics PRIVATE Freetype::Freetype)
endif()
