ironwake_tests(nav_tests . nav sea)
