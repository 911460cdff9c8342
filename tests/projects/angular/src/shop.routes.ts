import { Component } from '@angular/core';
import { Routes } from '@angular/router';

@Component({ templateUrl: './tools.html' })
class Tools {}

export default [{ path: 'tools', component: Tools }] satisfies Routes;
