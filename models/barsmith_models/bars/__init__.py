"""The bar, its vocabulary, and the rules of a well-formed one."""
