ironwake_module(nav . PUBLIC core)
target_link_libraries(nav PUBLIC rules)
