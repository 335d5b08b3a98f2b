"""The rules, as pure functions: no disk, network, clock or chance."""
