# Lays every <symbol> of the sheets in ART out on shelves, and writes OUT/atlas.svg and OUT/sprites.hpp.
#
# A symbol opens as <symbol id="NAME" viewBox="X Y W H" data-scale="N">. The box is in whole field pixels,
# its origin is the sprite's pivot, and N is the atlas's texels for each field pixel.
cmake_minimum_required(VERSION 3.25)
set(atlas_width 2048)
set(gutter 8) # Keeps neighbours apart down to the third mipmap.
set(opening [[<symbol id="([a-z0-9_]+)" viewBox="(-?[0-9]+) (-?[0-9]+) ([0-9]+) ([0-9]+)" data-scale="([1-9])">]])

file(GLOB sheets ${ART}/*.svg)
foreach(sheet IN LISTS sheets)
  file(READ ${sheet} text)
  string(APPEND definitions "${text}")
  # The sheets become one document, where a second use of a name would silently restyle other sprites.
  string(REGEX MATCHALL [[id="[^"]+"|\.[a-z-]+ {]] claims "${text}")
  foreach(claim IN LISTS claims)
    if(claim IN_LIST claimed)
      message(FATAL_ERROR "${sheet}: '${claim}' is already defined in the art. Choose another name.")
    endif()
    list(APPEND claimed "${claim}")
  endforeach()
  string(REGEX MATCHALL "<symbol[^>]*>" tags "${text}")
  foreach(tag IN LISTS tags)
    if(NOT tag MATCHES "${opening}")
      message(FATAL_ERROR "${sheet}: ${tag} needs id, viewBox and data-scale, in that order")
    endif()
    set(name ${CMAKE_MATCH_1})
    set(${name}_box "${CMAKE_MATCH_2}, ${CMAKE_MATCH_3}, ${CMAKE_MATCH_4}, ${CMAKE_MATCH_5}")
    math(EXPR ${name}_width "${CMAKE_MATCH_4} * ${CMAKE_MATCH_6}")
    math(EXPR ${name}_height "${CMAKE_MATCH_5} * ${CMAKE_MATCH_6}")
    list(APPEND names ${name})
    list(APPEND by_height "${${name}_height}:${name}")
  endforeach()
endforeach()

list(SORT by_height COMPARE NATURAL ORDER DESCENDING)
list(TRANSFORM by_height REPLACE ".*:" "")
set(x ${atlas_width})
set(bottom 16) # Above is the white patch that plain shapes are drawn with.
foreach(name IN LISTS by_height)
  math(EXPR step "(${${name}_width} + 2 * ${gutter} - 1) / ${gutter} * ${gutter}")
  math(EXPR right "${x} + ${step}")
  if(right GREATER atlas_width)
    set(x ${gutter})
    set(y ${bottom})
    math(EXPR bottom "${y} + (${${name}_height} + 2 * ${gutter} - 1) / ${gutter} * ${gutter}")
  endif()
  set(${name}_texels "${x}, ${y}, ${${name}_width}, ${${name}_height}")
  set(box "x='${x}' y='${y}' width='${${name}_width}' height='${${name}_height}'")
  string(APPEND uses "<clipPath id='${name}-box'><rect ${box}/></clipPath>"
                     "<g clip-path='url(#${name}-box)'><use href='#${name}' ${box}/></g>\n")
  math(EXPR x "${x} + ${step}")
endforeach()

file(WRITE ${OUT}/atlas.svg
     "<svg xmlns='http://www.w3.org/2000/svg' width='${atlas_width}' height='${bottom}'>\n"
     "${definitions}<rect width='8' height='8' fill='#fff'/>\n${uses}</svg>\n")

foreach(name IN LISTS names)
  string(APPEND enumerators "  ${name},\n")
  string(APPEND regions "    SpriteRegion{{${${name}_texels}}, {${${name}_box}}},\n")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/sprites.hpp.in ${OUT}/sprites.hpp @ONLY)
