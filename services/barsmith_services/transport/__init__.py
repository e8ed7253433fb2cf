"""Carries calls to servicers over gRPC and HTTP."""
