// The main file while headers are precompiled.
