export default {
  title: 'Shop',
  url: 'https://shop.example',
  baseUrl: '/manual/',
  future: { v4: true },
  presets: [['classic', { docs: { routeBasePath: '/', showLastUpdateTime: true }, blog: false }]],
};
