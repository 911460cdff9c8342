import { Checkbox } from '@mui/material';

export const Rows = ({ teas }) => (
  <table>
    <thead>
      <tr>
        <th><Checkbox /></th>
        <th>Tea</th>
      </tr>
    </thead>
    <tbody>
      {teas.map((tea) => (
        <tr key={tea.name}>
          <td><Checkbox /></td>
          <td>{tea.name}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
