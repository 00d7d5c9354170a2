"""Maps drawn in a spreadsheet or typed as text, with a cell for each hex."""
