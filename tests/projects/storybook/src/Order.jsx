import React from 'react';
import './order.css';

export function Order({ searches }) {
  const [code, setCode] = React.useState('');
  return (
    <section>
      <label>Voucher <input value={code} onChange={(event) => setCode(event.target.value)} /></label>
      {code === 'SPRING' && <p className="note">Your voucher is worth ten per cent.</p>}
      {searches && <button className="tool"><i className="fa fa-search" /></button>}
    </section>
  );
}
