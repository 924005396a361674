"""What admins do: add and manage datasets. Also the Home tab."""
