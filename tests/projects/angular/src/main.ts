import { Component } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { RouterOutlet, Routes, provideRouter } from '@angular/router';

@Component({ selector: 'app-root', imports: [RouterOutlet], template: '<main><h1>Shop</h1><router-outlet /></main>' })
class App {}

@Component({ template: '<p>Welcome.</p>' })
class Home {}

const routes: Routes = [
  { path: '', component: Home },
  { path: 'shop', loadChildren: () => import('./shop.routes') },
];

bootstrapApplication(App, { providers: [provideRouter(routes)] });
