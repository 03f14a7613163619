"""What other programs load: the Foundry module, macros and scripts."""
