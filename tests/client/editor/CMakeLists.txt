ironwake_tests(editor_tests . editor_model test_support)
