url: https://shop.example
baseurl: /manual
