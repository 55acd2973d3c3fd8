"""The C source of the computer's kernel, and the program that builds it."""
