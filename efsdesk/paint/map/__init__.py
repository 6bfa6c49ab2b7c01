"""The printed map: ground, water, routes and grid."""
