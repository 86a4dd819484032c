# This sampler is serial.
N = 1
