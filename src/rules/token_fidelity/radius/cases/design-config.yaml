tokens: tokens.css
