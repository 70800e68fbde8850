perigee_module(support PUBLIC server_match server_maps client_bot nlohmann_json::nlohmann_json
               PRIVATE spdlog::spdlog PkgConfig::httplib)
set_source_files_properties(support/process.cpp PROPERTIES
                            COMPILE_DEFINITIONS PERIGEE_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

perigee_tests(common/core common_core)
perigee_tests(common/sync common_sync)
perigee_tests(common/net tests_support)
perigee_tests(common/io tests_support)
perigee_tests(server/match tests_support)
perigee_tests(scenario tests_support server_store)
perigee_tests(allocation tests_support server_store)
perigee_tests(common/world common_world)

perigee_tests(server/game server_game server_maps common_pilot)
add_executable(tests_determinism server/game/determinism/main.cpp)
target_link_libraries(tests_determinism PRIVATE server_game common_pilot)
set_target_properties(tests_determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Determinism.ThisBuild COMMAND tests_determinism)
foreach(compiler g++ clang++-19)
  foreach(option -O0 -O2)
    add_test(NAME Determinism.${compiler}${option}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/server/game/determinism/check ${compiler} ${option}
                     ${CMAKE_CURRENT_BINARY_DIR}/determinism/${compiler}${option})
    set_tests_properties(Determinism.${compiler}${option} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
perigee_tests(e2e tests_support)
add_dependencies(tests_e2e perigee-server perigee-bot)

perigee_tests(server/ops tests_support server_ops spdlog::spdlog PkgConfig::httplib)
perigee_tests(e2e_hosting tests_support PkgConfig::httplib)
add_dependencies(tests_e2e_hosting perigee-server perigee-bot)
foreach(target tests_server_ops tests_e2e_hosting)
  target_compile_definitions(${target} PRIVATE PERIGEE_SOURCE="${PROJECT_SOURCE_DIR}")
endforeach()

perigee_tests(server/maps tests_support ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
add_dependencies(tests_server_maps perigee-server perigee-bot)
target_compile_definitions(tests_server_maps
                           PRIVATE PERIGEE_MAP_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/server/maps/fixtures")
if(PERIGEE_WINDOW)
  perigee_tests(client/audio client_audio tests_support)
  perigee_bench(audio-bench audio_bench.cpp client_audio benchmark::benchmark_main)
  perigee_tests(client/view client_view)
  perigee_bench(frame-bench frame_bench.cpp client_view benchmark::benchmark_main)
endif()

perigee_bench(link-report link_report.cpp tests_support spdlog::spdlog)
perigee_bench(game-bench game_bench.cpp server_game server_maps common_pilot benchmark::benchmark_main)
perigee_bench(balance balance.cpp server_game server_maps common_pilot)
perigee_bench(load-bench load_bench.cpp tests_support spdlog::spdlog)
add_dependencies(load-bench perigee-server perigee-bot)

perigee_tests(server/store server_store client_watch tests_support spdlog::spdlog)
target_compile_definitions(tests_server_store
                           PRIVATE PERIGEE_STORE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/server/store/fixtures")
perigee_tests(client/watch client_watch tests_support)
perigee_tests(e2e_watch tests_support)
add_dependencies(tests_e2e_watch perigee-server perigee-bot)
perigee_bench(replay-bench replay_bench.cpp server_store client_watch spdlog::spdlog benchmark::benchmark_main)

perigee_module(fuzz/targets PUBLIC tests_support server_ops server_store client_watch PRIVATE spdlog::spdlog)
target_compile_definitions(tests_fuzz_targets PUBLIC PERIGEE_SOURCE="${PROJECT_SOURCE_DIR}")
perigee_tests(fuzz/quick tests_fuzz_targets)
# Every build compiles and lints the entry; only clang can link it.
add_library(fuzzer_entry OBJECT fuzz/main.cpp)
target_link_libraries(fuzzer_entry PUBLIC tests_fuzz_targets)
if(PERIGEE_FUZZER)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()
