"""What people are shown: the scene, the odds, a sheet's figures and a spreadsheet's columns."""
