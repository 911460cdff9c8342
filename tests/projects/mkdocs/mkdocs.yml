site_name: Shop
site_url: https://shop.example/manual/
theme:
  name: material
  custom_dir: overrides
  font: false
