"""`barsmith evaluate`: the models beside the paper's, on apps that they did not learn from."""
