import clsx from 'clsx';
import { Delivery } from './Delivery.jsx';
import { Returns } from './Returns.jsx';
import { IconButton, PrintIcon, TrashIcon } from './Tools.jsx';

export default function App({ compact }) {
  return (
    <main>
      <h1>Shop</h1>
      <p className={clsx('text-gray-400 dark:text-gray-300', compact && 'text-sm')}>Prices include tax.</p>
      <Delivery />
      <div className="bg-black">
        <Returns />
      </div>
      <IconButton><TrashIcon /></IconButton>
      <IconButton><PrintIcon /></IconButton>
      <div>
        <label>Email</label>
        <input type="email" className="h-8 border" />
      </div>
    </main>
  );
}
