"""What Barsmith knows about top app bars. No gRPC, Redis or SQL."""
