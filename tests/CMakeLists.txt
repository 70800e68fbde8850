perigee_tests(common/core common_core)
