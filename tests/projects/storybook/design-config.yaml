site:
  storybook: storybook-static
