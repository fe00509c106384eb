"""The experiments of Sigurdson and Bulitko (2017), on selecting real-time search algorithms."""
