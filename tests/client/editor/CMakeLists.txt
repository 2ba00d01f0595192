ironwake_tests(editor_tests . editor_model app test_support)
