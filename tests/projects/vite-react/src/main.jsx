import { createRoot } from 'react-dom/client';
import App from './App.jsx';
import './main.css';

createRoot(document.getElementById('app')).render(<App />);
