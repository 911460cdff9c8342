rules: {label-content-name-mismatch: fail, meta-viewport-large: fail}
