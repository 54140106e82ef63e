-- The mod's storage in the world. The engine hands it out only while the mod loads.
return core.get_mod_storage()
