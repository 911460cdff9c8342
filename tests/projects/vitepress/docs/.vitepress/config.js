export default {
  title: 'Shop',
  base: '/manual/',
};
