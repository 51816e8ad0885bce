"""What every rule set is shown with: views, panels, the menu, odds and what is owed."""
