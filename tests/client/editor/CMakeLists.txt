ironwake_tests(editor_tests . editor app test_support)
