import { createApp, h } from 'vue';
import { RouterView, createRouter, createWebHashHistory } from 'vue-router';
import Home from './Home.vue';
import Shop from './Shop.vue';

const routes = [{ path: '/', component: Home }, { path: '/shop', component: Shop }];
createApp(h(RouterView)).use(createRouter({ history: createWebHashHistory(), routes })).mount('#app');
