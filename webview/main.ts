import { h, render } from 'preact';
import type { View } from '../src/protocol/page';
import { App } from './app';
import { editor } from './host';
import './styles/index.css';

// An exported page carries its view with it; the editor posts one.
const embedded = document.getElementById('view')?.textContent;
if (!editor) document.body.classList.add('exported');
const root = document.body.appendChild(document.createElement('main'));
render(h(App, { initial: embedded ? (JSON.parse(embedded) as View) : undefined }), root);
