import { index, prefix, route } from '@react-router/dev/routes';

export default [
  index('home.jsx'),
  ...prefix('shop', [route('tools/:kind', 'tools.jsx')]),
  route('health', 'health.js'),
];
