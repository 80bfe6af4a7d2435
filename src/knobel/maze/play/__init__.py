"""The module to practise on, and the quiz on its derivation."""
