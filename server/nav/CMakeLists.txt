ironwake_module(nav . PUBLIC core)
