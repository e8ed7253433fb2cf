"""Generated from protos/barsmith/v1 by `make stubs`."""
