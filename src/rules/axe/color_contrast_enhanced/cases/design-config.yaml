wcag: AAA
