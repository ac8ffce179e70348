"""Tables as people, spreadsheets and games save them."""
