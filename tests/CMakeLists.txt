perigee_tests(common/core common_core)
perigee_tests(common/sync common_sync)
