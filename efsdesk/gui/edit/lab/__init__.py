"""The balance lab: the editor's page that plays a design many times."""
